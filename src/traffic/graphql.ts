import { createRequire } from 'node:module';
import type { DocumentNode, FieldNode, OperationDefinitionNode, SelectionSetNode } from 'graphql';
import type { JsonPath } from '../model/fault.js';

export interface Operation {
  /** The first root field, which names an operation better than its own name: a patch is free to change that. */
  name: string;
  writes: boolean;
  /** The schema's name of the field at a path under `data`, whatever alias the query gave it. */
  fieldAt(path: JsonPath): string | undefined;
}

const MAX_CACHED = 500;
const documents = new Map<string, DocumentNode | undefined>();

function documentOf(query: string): DocumentNode | undefined {
  if (documents.has(query)) return documents.get(query);
  if (documents.size >= MAX_CACHED) documents.clear();
  const { parse } = createRequire(import.meta.url)('graphql/language/parser.js') as typeof import('graphql');
  try {
    documents.set(query, parse(query, { noLocation: true }));
  } catch {
    documents.set(query, undefined);
  }
  return documents.get(query);
}

/** The fields of a selection, with those of its fragments. */
function fieldsOf(document: DocumentNode, set: SelectionSetNode | undefined, entered: string[] = []): FieldNode[] {
  return (set?.selections ?? []).flatMap((selection) => {
    if (selection.kind === 'Field') return [selection];
    if (selection.kind === 'InlineFragment') return fieldsOf(document, selection.selectionSet, entered);
    const name = selection.name.value;
    return document.definitions.flatMap((each) =>
      each.kind === 'FragmentDefinition' && each.name.value === name && !entered.includes(name)
        ? fieldsOf(document, each.selectionSet, [...entered, name])
        : [],
    );
  });
}

/** The operation that a request's parameters select. A persisted query has only its name. */
export function operationIn({ query, operationName }: Record<string, unknown>): Operation | undefined {
  const document = typeof query === 'string' && query.includes('{') ? documentOf(query) : undefined;
  const operation = document?.definitions.find(
    (each): each is OperationDefinitionNode =>
      each.kind === 'OperationDefinition' && (!operationName || each.name?.value === operationName),
  );
  const roots = document ? fieldsOf(document, operation?.selectionSet) : [];
  const name = roots[0]?.name.value ?? operationName;
  if (typeof name !== 'string') return undefined;
  const fieldAt = (path: JsonPath) => {
    let [fields, found]: [FieldNode[], FieldNode[]] = [roots, []];
    for (const key of path.filter((each) => typeof each === 'string')) {
      found = fields.filter((field) => (field.alias ?? field.name).value === key);
      fields = found.flatMap((field) => (document ? fieldsOf(document, field.selectionSet) : []));
    }
    return found[0]?.name.value;
  };
  return { name, writes: operation?.operation === 'mutation', fieldAt };
}
