// What the forge holds when the checks begin: three repositories, with a few commits and issues.

const LABELS = ['bug', 'docs', 'duplicate', 'feature', 'question', 'security'];
const ISSUES = [
  ['Invoice totals are rounded twice', 'rita', ['bug']],
  ['Export invoices as CSV', 'omar', ['feature']],
  ['Login form forgets the address', 'omar', ['bug', 'security']],
  ['Describe the retry policy', 'rita', ['docs']],
  ['Crash on an empty basket', 'rita', ['bug'], 'closed'],
];

const COMMITS = [
  ['docs/retries.md', 'Retries are made three times.\n', 'Describe the retries'],
  ['rates.csv', 'country,rate\nDE,19\nFR,20\n', 'Add the rates'],
];

export async function seed(origin, password) {
  const send = async (user, method, path, body) => {
    const headers = { authorization: `Basic ${btoa(`${user}:${password}`)}`, 'content-type': 'application/json' };
    const answer = await fetch(`${origin}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    if (!answer.ok) throw new Error(`${method} ${path} answered ${answer.status}: ${await answer.text()}`);
    return answer.json().catch(() => undefined);
  };
  const omar = { username: 'omar', email: 'omar@example.com', password, must_change_password: false };
  await send('rita', 'POST', '/admin/users', { ...omar, full_name: 'Omar Haddad' });
  await send('rita', 'PATCH', '/user/settings', { full_name: 'Rita Moss' });
  for (const repo of ['billing', 'sandbox']) {
    await send('rita', 'POST', '/user/repos', { name: repo, auto_init: true });
    await send('rita', 'PUT', `/repos/rita/${repo}/collaborators/omar`, { permission: 'write' });
    for (const name of LABELS) await send('rita', 'POST', `/repos/rita/${repo}/labels`, { name, color: '#3366cc' });
  }
  await send('rita', 'POST', '/user/repos', { name: 'payroll', private: true });
  for (const [file, text, message] of COMMITS)
    await send('rita', 'POST', `/repos/rita/billing/contents/${file}`, { content: btoa(text), message });
  for (const [title, user, names, state] of ISSUES) {
    const labels = names.map((name) => LABELS.indexOf(name) + 1);
    await send(user, 'POST', '/repos/rita/billing/issues', { title, labels, closed: state === 'closed' });
  }
}
