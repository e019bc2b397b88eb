import { EmailAlertChannel, WebhookAlertChannel } from "checkly/constructs";

const delivery = { sendFailure: true, sendRecovery: true, sendDegraded: false };

export const pager = new WebhookAlertChannel("dispatch-pager", {
  name: "Dispatch pager",
  method: "POST",
  url: "https://pager.fleet.example/hooks/dispatch",
  template: '{"title":"{{ALERT_TITLE}}"}',
  ...delivery,
});

export const opsMail = new EmailAlertChannel("ops-mail", { address: "ops@fleet.example", ...delivery });
