import type { APIRequestContext } from '@playwright/test';

export interface NewTicket {
  subject: string;
  priority: 'low' | 'normal' | 'high';
}

export interface Ticket extends NewTicket {
  id: string;
  status: string;
  assignee: string | null;
  sla_minutes: number;
  created_at: string;
}

export interface TicketPage {
  items: Ticket[];
  total_count: number;
  next_page: number | null;
}

export class DeskClient {
  private constructor(
    private readonly request: APIRequestContext,
    readonly token: string,
  ) {}

  static async login(request: APIRequestContext, email: string, password: string): Promise<DeskClient> {
    const response = await request.post('/api/login', { data: { email, password } });
    if (!response.ok()) throw new Error(`Login answered ${response.status()}`);
    return new DeskClient(request, (await response.json()).token);
  }

  private async send<T>(method: string, path: string, status: number, data?: object): Promise<T> {
    const headers = { authorization: `Bearer ${this.token}` };
    const response = await this.request.fetch(path, { method, headers, data });
    if (response.status() !== status) throw new Error(`${method} ${path} answered ${response.status()}`);
    return response.json();
  }

  async createTicket(ticket: NewTicket): Promise<Ticket> {
    return this.send<Ticket>('POST', '/api/tickets', 201, ticket);
  }

  async getTicket(id: string): Promise<Ticket> {
    return this.send<Ticket>('GET', `/api/tickets/${id}`, 200);
  }

  async listTickets(queue: string, page: number, size: number): Promise<TicketPage> {
    return this.send<TicketPage>('GET', `/api/tickets?queue=${queue}&page=${page}&per_page=${size}`, 200);
  }

  async exportState(id: string): Promise<string> {
    const job = await this.send<{ state: string }>('GET', `/api/exports/${id}`, 200);
    return job.state;
  }
}
