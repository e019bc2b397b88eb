import type { APIRequestContext } from '@playwright/test';

/** The wiki's HTTP API. */
export class Store {
  constructor(private readonly request: APIRequestContext) {}

  read(title: string) {
    return this.request.get(`/recipes/default/tiddlers/${encodeURIComponent(title)}`);
  }

  write(title: string, fields: object) {
    return this.request.put(`/recipes/default/tiddlers/${encodeURIComponent(title)}`, { data: fields });
  }

  remove(title: string) {
    return this.request.delete(`/bags/default/tiddlers/${encodeURIComponent(title)}`);
  }

  async titles(tag: string): Promise<string[]> {
    const response = await this.request.get('/recipes/default/tiddlers.json');
    const pages: { title: string; tags?: string }[] = await response.json();
    return pages.filter((page) => page.tags?.split(' ').includes(tag)).map((page) => page.title);
  }
}
