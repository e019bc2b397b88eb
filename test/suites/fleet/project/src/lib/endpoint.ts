import { join } from "node:path";
import { ApiCheck, AssertionBuilder } from "checkly/constructs";
import type { ApiCheckProps, Assertion } from "checkly/constructs";
import { operations } from "./groups";

interface Endpoint {
  name: string;
  path: string;
  query?: Record<string, string>;
  request?: Partial<ApiCheckProps["request"]>;
  expects: Assertion[];
  teardown?: string;
  overrides?: Partial<ApiCheckProps>;
}

const hook = (file: string) => ({ entrypoint: join(__dirname, "..", "hooks", file) });
const pairs = (record: Record<string, string> = {}) => Object.entries(record).map(([key, value]) => ({ key, value }));

export const json = (path: string) => AssertionBuilder.jsonBody(path);

/** An authenticated check of one endpoint, which must answer 200. */
export function endpoint(id: string, spec: Endpoint) {
  return new ApiCheck(id, {
    name: spec.name,
    group: operations,
    degradedResponseTime: 1500,
    maxResponseTime: 3000,
    setupScript: hook("authorize.ts"),
    tearDownScript: spec.teardown ? hook(spec.teardown) : undefined,
    request: {
      method: "GET",
      url: `{{GROUP_BASE_URL}}${spec.path}`,
      queryParameters: pairs(spec.query),
      ...spec.request,
      assertions: [AssertionBuilder.statusCode().equals(200), ...spec.expects],
    },
    ...spec.overrides,
  });
}
