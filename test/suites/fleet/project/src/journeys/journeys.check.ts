import { join } from "node:path";
import { BrowserCheck, Frequency, MultiStepCheck } from "checkly/constructs";

new MultiStepCheck("work-order-lifecycle", {
  name: "Work order lifecycle",
  frequency: Frequency.EVERY_10M,
  code: { entrypoint: join(__dirname, "work-order.spec.ts") },
});

new BrowserCheck("dispatch-board", {
  name: "Dispatch board",
  code: { entrypoint: join(__dirname, "dispatch.spec.ts") },
});
