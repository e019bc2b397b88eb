// A one-page shop. `node app.mjs BUILD` listens on SHOP_PORT or a free loopback port, and prints its URL.
// Builds: v1, and v2, a redesign that renames the total's test id. `+overcharge` adds a cent to every total.
import http from 'node:http';

const [version, fault] = (process.argv[2] ?? 'v1').split('+');
const PRICE_CENTS = 2100;

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Teapot shop</title>
<link rel="icon" href="data:,">
<h1>Teapot shop</h1>
<form>
  <label>Teapots <input name="quantity" type="number" min="1" value="1"></label>
  <button>Add to cart</button>
</form>
<p>Total: <output data-testid="${version === 'v1' ? 'total' : 'cart-total'}"></output></p>
<p role="note"></p>
<script>
  document.forms[0].onsubmit = async (event) => {
    event.preventDefault();
    const response = await fetch('/api/cart?quantity=' + event.target.quantity.value);
    if (!response.ok) return;
    const cart = await response.json();
    document.querySelector('[role=note]').textContent = cart.tip ?? '';
    document.querySelector('output').textContent = '$' + (cart.totalCents / 100).toFixed(2);
  };
</script>
</html>`;

let carts = 0;

function cart(quantity) {
  carts += 1;
  // The redesign is trying out a tip: two carts in three get it.
  const tip = version === 'v2' && carts % 3 !== 0 ? 'Warm the pot first.' : undefined;
  return { quantity, totalCents: quantity * PRICE_CENTS + (fault === 'overcharge' ? 1 : 0), tip };
}

const server = http.createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://shop.test');
  const send = (status, type, body) => response.writeHead(status, { 'content-type': type }).end(body);
  if (pathname === '/') send(200, 'text/html; charset=utf-8', PAGE);
  else if (pathname !== '/api/cart') send(404, 'text/plain', 'Not found');
  else send(200, 'application/json', JSON.stringify(cart(Number(searchParams.get('quantity')))));
});
server.listen(process.env.SHOP_PORT ?? 0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
