<script>
// biome-ignore-all lint/correctness: the linter does not read the markup that uses these.
import { enhance } from '$app/forms';

export let data;
export let form;
</script>

<nav><a href={data.look.tools}>Tools</a> <a href="/loans">Loans</a></nav>
<main>
  {#if data.view === 'signIn'}
    <h1>Sign in</h1>
    <form method="post" action="?/signIn" use:enhance>
      <label>Name <input name="name" /></label>
      <label>Password <input name="password" type="password" /></label>
      <button>{data.look.signIn === '/login' ? 'Log in' : 'Sign in'}</button>
      {#if form?.error}<p role="alert">{form.error}</p>{/if}
    </form>
  {:else if data.view === 'tools'}
    <h1>Tools</h1>
    <form><input name={data.field} placeholder={data.look.cards ? 'Find a tool' : 'Search'} /></form>
    {#if data.look.cards}
      <section>
        {#each data.tools as { name, price, href } (href)}
          <article><h2><a {href}>{name}</a></h2><p class="price">{price}</p></article>
        {/each}
      </section>
    {:else}
      <table><tbody>
        {#each data.tools as { name, price, href } (href)}
          <tr><td><a {href}>{name}</a></td><td>{price}</td></tr>
        {/each}
      </tbody></table>
    {/if}
  {:else if data.view === 'tool'}
    <h1>{data.tool.name}</h1>
    <p>{data.tool.price} a day</p>
    <form method="post" action="?/borrow" use:enhance>
      <input type="hidden" name="tool" value={data.tool.id} />
      <label>Days <input name="days" type="number" /></label>
      <label>Job <input name="job" /></label>
      <button>{data.look.reserve ? 'Reserve' : 'Borrow'}</button>
    </form>
    {#await data.late.reviews}
      <p>Loading reviews…</p>
    {:then texts}
      <ul>{#each texts as text}<li class={data.look.quotes ? 'quote' : 'review'}>{text}</li>{/each}</ul>
    {/await}
  {:else if data.view === 'loan'}
    <h1>Your loan</h1>
    <p data-testid="summary">{data.loan.tool} for {data.loan.days} days</p>
    <p data-testid={data.look.reserve ? 'loan-cost' : 'total'}>{data.loan.total}</p>
    <form method="post" action="?/extend" use:enhance><button name="id" value={data.loan.id}>Add a day</button></form>
  {:else if data.view === 'confirm'}
    <h1>Is the {data.loan.tool} back on its shelf?</h1>
    <form method="post" action="?/giveBack" use:enhance>
      <input type="hidden" name="sure" value="yes" />
      <button name="id" value={data.loan.id}>Yes, it is back</button>
    </form>
  {:else}
    <h1>Loans</h1>
    <table><tbody>
      {#each data.loans as { id, job, tool } (id)}
        <tr>
          <td>{job}</td><td>{tool}</td>
          <td><form method="post" action="?/giveBack" use:enhance><button name="id" value={id}>Return</button></form></td>
        </tr>
      {/each}
    </tbody></table>
  {/if}
</main>
<style>h1 { font-weight: 600; } p, li { margin: 0.5em 0; }</style>
