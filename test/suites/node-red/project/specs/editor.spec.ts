import { expect, test } from '../helpers/fixtures';

test('the flows are deployed and running', async ({ editor }) => {
  await expect(editor.nodes).toContainText(['Quote request', 'Price parcel', 'Send quote']);

  await editor.openFlow('Heartbeat');
  await editor.showDebugSidebar();
  await editor.inject('Ping');
  await expect(editor.notifications).toContainText('Successfully injected: Ping');
  await expect(editor.debugMessages.last()).toHaveText('"warehouse online"');
});
