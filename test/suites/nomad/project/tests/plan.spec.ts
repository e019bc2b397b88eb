import { expect, test } from './operator';

const JOB = `job "trial" {
  datacenters = ["ghent"]
  group "workers" {
    count = 2
    task "work" { driver = "exec" }
  }
}`;

test('a plan says what would be created', async ({ page }) => {
  await page.goto('/ui/jobs');
  await page.getByRole('link', { name: 'Run Job' }).click();
  await page.getByRole('textbox', { name: 'Job definition editor' }).focus();
  await page.keyboard.insertText(JOB);
  await page.getByRole('button', { name: 'Plan' }).click();
  await expect(page.locator('.job-diff')).toContainText('Task Group: "workers" ( 2 create )');
  await expect(page.getByRole('heading', { name: 'unplaced' })).toHaveText('workers 2 unplaced');
  await expect(page.getByRole('button', { name: 'Run', exact: true })).toBeEnabled();
});
