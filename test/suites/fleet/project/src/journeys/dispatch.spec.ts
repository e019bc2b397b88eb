import { expect, test } from "@playwright/test";

test("the board counts the vehicles on the road", async ({ page }) => {
  await page.goto(`${process.env.ENVIRONMENT_URL}/dispatch`);
  await expect(page.getByRole("status")).toHaveText("12 vehicles on the road");
});
