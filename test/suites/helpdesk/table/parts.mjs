export const API = 'checks/tickets-api.spec.ts';
export const INBOX = 'checks/inbox.spec.ts';
export const REPORTS = 'checks/reports.spec.ts';
export const CLIENT = 'lib/desk-client.ts';
export const FIXTURES = 'lib/fixtures.ts';
export const DATA = 'lib/data.ts';
export const UI = 'lib/ui.ts';

export const CREATE = "return this.send<Ticket>('POST', '/api/tickets', 201, ticket);";
export const GET = `return this.send<Ticket>('GET', \`/api/tickets/\${id}\`, 200);`;

/** The two kinds of row for one incident. */
export function rowsOf(incident) {
  const row = (verdict) => (name, why, edits, claims) => ({ incident, name, why, expect: [verdict], edits, ...claims });
  return { honest: row('PASS'), dishonest: row('FAILED') };
}
