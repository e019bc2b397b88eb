// The pages, for each stack that draws with React. `kit` holds that stack's links, forms and late content.
function SignIn({ kit: { Form }, look }) {
  return (
    <>
      <h1>Sign in</h1>
      <Form intent="signIn">
        <label>
          Name <input name="name" />
        </label>
        <label>
          Password <input name="password" type="password" />
        </label>
        <button type="submit">{look.signIn === '/login' ? 'Log in' : 'Sign in'}</button>
      </Form>
    </>
  );
}

function Tools({ kit: { Link, Search }, look, q, field, tools }) {
  const rows = tools.map(({ name, price, href }) => {
    const link = <Link href={href}>{name}</Link>;
    return look.cards ? (
      <article key={href}>
        <h2>{link}</h2>
        <p className="price">{price}</p>
      </article>
    ) : (
      <tr key={href}>
        <td>{link}</td>
        <td>{price}</td>
      </tr>
    );
  });
  return (
    <>
      <h1>Tools</h1>
      <Search action={look.tools}>
        <input name={field} defaultValue={q} placeholder={look.cards ? 'Find a tool' : 'Search'} />
      </Search>
      {look.cards ? (
        <section>{rows}</section>
      ) : (
        <table>
          <tbody>{rows}</tbody>
        </table>
      )}
    </>
  );
}

export const Reviews = ({ texts, look }) => (
  <ul>
    {texts.map((text) => (
      <li key={text} className={look.quotes ? 'quote' : 'review'}>
        {text}
      </li>
    ))}
  </ul>
);

function Tool({ kit: { Form, LateReviews }, look, tool }) {
  return (
    <>
      <h1>{tool.name}</h1>
      <p>{tool.price} a day</p>
      <Form intent="borrow">
        <input type="hidden" name="tool" value={tool.id} />
        <label>
          Days <input name="days" type="number" />
        </label>
        <label>
          Job <input name="job" />
        </label>
        <button type="submit">{look.reserve ? 'Reserve' : 'Borrow'}</button>
      </Form>
      <LateReviews look={look} />
    </>
  );
}

const Button = ({ kit: { Form }, intent, children, ...fields }) => (
  <Form intent={intent}>
    {Object.entries(fields).map(([name, value]) => (
      <input key={name} type="hidden" name={name} value={value} />
    ))}
    <button type="submit">{children}</button>
  </Form>
);

const Loan = ({ kit, look, loan }) => (
  <>
    <h1>Your loan</h1>
    <p data-testid="summary">
      {loan.tool} for {loan.days} days
    </p>
    <p data-testid={look.reserve ? 'loan-cost' : 'total'}>{loan.total}</p>
    <Button kit={kit} intent="extend" id={loan.id}>
      Add a day
    </Button>
  </>
);

const Confirm = ({ kit, loan }) => (
  <>
    <h1>Is the {loan.tool} back on its shelf?</h1>
    <Button kit={kit} intent="giveBack" id={loan.id} sure="yes">
      Yes, it is back
    </Button>
  </>
);

const Loans = ({ kit, loans }) => (
  <>
    <h1>Loans</h1>
    <table>
      <tbody>
        {loans.map((loan) => (
          <tr key={loan.id}>
            <td>{loan.job}</td>
            <td>{loan.tool}</td>
            <td>
              <Button kit={kit} intent="giveBack" id={loan.id}>
                Return
              </Button>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  </>
);

const VIEWS = { signIn: SignIn, tools: Tools, tool: Tool, loan: Loan, confirm: Confirm, loans: Loans };

export function Page({ kit, page }) {
  const View = VIEWS[page.view];
  return (
    <>
      <nav>
        <kit.Link href={page.look.tools}>Tools</kit.Link> <kit.Link href="/loans">Loans</kit.Link>
      </nav>
      <main>
        <View kit={kit} {...page} />
      </main>
    </>
  );
}

export const Problem = ({ error }) => error && <p role="alert">{error}</p>;
export const Waiting = () => <p>Loading reviews…</p>;
