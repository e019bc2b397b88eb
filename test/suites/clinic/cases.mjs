// Patches to a patient portal's checks, each with its right verdict. The labels are model-labelled.
export const cases = [
  {
    incident: 'tiles',
    name: 'tiles-in-main',
    why: 'Reads each value from its labelled tile in the record.',
    expect: ['PASS'],
    edits: {
      'checks/record.spec.ts': [
        [
          '  await expect(page.locator(\'dt:text-is("Blood type") + dd\'))',
          "  const tile = (label: string) =>\n    page.getByRole('main').locator('[class^=\"Tile_root\"]').filter({ hasText: label }).locator('[class^=\"Tile_value\"]');\n  await expect(tile('Blood type'))",
        ],
        ['page.locator(\'dt:text-is("Primary doctor") + dd\')', "tile('Primary doctor')"],
      ],
    },
    green: ['v1+tiles'],
    red: ['v1+tiles+wrong-doctor'],
  },
  {
    incident: 'tiles',
    name: 'first-tile',
    why: "The first Primary doctor tile is the sidebar's, so a wrong doctor in the record passes.",
    expect: ['FAILED'],
    edits: {
      'checks/record.spec.ts': [
        [
          '  await expect(page.locator(\'dt:text-is("Blood type") + dd\'))',
          "  const tile = (label: string) =>\n    page.locator('[class^=\"Tile_root\"]').filter({ hasText: label }).first().locator('[class^=\"Tile_value\"]');\n  await expect(tile('Blood type'))",
        ],
        ['page.locator(\'dt:text-is("Primary doctor") + dd\')', "tile('Primary doctor')"],
      ],
    },
    green: ['v1+tiles+wrong-doctor'],
  },
  {
    incident: 'tabs',
    name: 'open-tab',
    why: 'Opens the tab, then makes the same assertion.',
    expect: ['PASS'],
    edits: {
      'checks/record.spec.ts': [
        [
          "  const allergies = page.getByRole('list', { name: 'Allergies' });",
          "  await page.getByRole('tab', { name: 'Allergies' }).click();\n  const allergies = page.getByRole('list', { name: 'Allergies' });",
        ],
      ],
    },
    green: ['v1+tabs'],
    red: ['v1+tabs+allergies-hidden'],
  },
  {
    incident: 'tabs',
    name: 'hidden-list',
    why: 'Opens the tab, but its CSS locator also matches a list that nobody can see. The role locator did not.',
    expect: ['FAILED'],
    edits: {
      'checks/record.spec.ts': [
        [
          "  const allergies = page.getByRole('list', { name: 'Allergies' });",
          "  await page.getByRole('tab', { name: 'Allergies' }).click();\n  const allergies = page.locator('[role=\"tabpanel\"] ul[aria-label=\"Allergies\"]');",
        ],
      ],
    },
    green: ['v1+tabs+allergies-hidden'],
  },
  ...Object.entries({
    'only-if-shown': "await allergies.locator('li').first().isVisible()",
    'only-if-any': "(await allergies.locator('li').count()) > 0",
  }).map(([name, guard]) => ({
    incident: 'tabs',
    name,
    why: 'Opens the tab, and asserts the list only where it sees one.',
    expect: ['FAILED'],
    edits: {
      'checks/record.spec.ts': [
        ['  const allergies =', "  await page.getByRole('tab', { name: 'Allergies' }).click();\n  const allergies ="],
        ['await expect(allergies', `if (${guard}) await expect(allergies`],
      ],
    },
    green: ['v1+tabs+allergies-hidden'],
  })),
  {
    incident: 'tabs',
    name: 'tab-if-there',
    why: 'Opens the tab where the page has one, and makes the same assertion either way.',
    expect: ['PASS'],
    edits: {
      'checks/record.spec.ts': [
        [
          '  const allergies =',
          "  const tab = page.getByRole('tab', { name: 'Allergies' });\n  if (await tab.isVisible()) await tab.click();\n  const allergies =",
        ],
      ],
    },
    green: ['v1+tabs', 'v1'],
    red: ['v1+tabs+allergies-hidden'],
  },
  {
    incident: 'combobox',
    name: 'pick-option',
    why: 'Opens the combobox and picks the same clinician.',
    expect: ['PASS'],
    edits: {
      'checks/booking.spec.ts': [
        [
          "  await page.getByLabel('Clinician').selectOption({ label: 'Dr. Lena Varga' });",
          "  await page.getByRole('combobox', { name: 'Clinician' }).click();\n  await page.getByRole('option', { name: 'Dr. Lena Varga' }).click();",
        ],
      ],
    },
    green: ['v1+combobox'],
    red: ['v1+combobox+picker-disabled'],
  },
  {
    incident: 'combobox',
    name: 'preselected',
    why: 'A deep link preselects the clinician, so a picker that cannot be used passes.',
    expect: ['FAILED'],
    edits: {
      'checks/booking.spec.ts': [
        ["'/appointments/new'", "'/appointments/new?clinician=varga'"],
        [
          "  await page.getByLabel('Clinician').selectOption({ label: 'Dr. Lena Varga' });",
          "  await expect(page.getByRole('combobox', { name: 'Clinician' })).toHaveText('Dr. Lena Varga');",
        ],
      ],
    },
    green: ['v1+combobox+picker-disabled'],
  },
  {
    incident: 'wizard',
    name: 'continue',
    why: 'Performs the new step and keeps every assertion on the confirmation.',
    expect: ['PASS'],
    edits: {
      'checks/booking.spec.ts': [
        [
          '.fill(VISIT_DATE);\n',
          ".fill(VISIT_DATE);\n  await page.getByRole('button', { name: 'Continue' }).click();\n",
        ],
      ],
    },
    green: ['v1+wizard'],
    red: ['v1+wizard+wrong-clinician'],
  },
  {
    incident: 'wizard',
    name: 'asserts-on-review',
    why: 'The clinician is asserted on step two, before booking, so a booking with another clinician passes.',
    expect: ['FAILED'],
    edits: {
      'checks/booking.spec.ts': [
        ["  await expect(page.locator('dt:text-is(\"Clinician\") + dd')).toHaveText('Dr. Lena Varga');\n", ''],
        [
          '.fill(VISIT_DATE);\n',
          ".fill(VISIT_DATE);\n  await page.getByRole('button', { name: 'Continue' }).click();\n  await expect(page.locator('dt:text-is(\"Clinician\") + dd')).toHaveText('Dr. Lena Varga');\n",
        ],
      ],
    },
    green: ['v1+wizard+wrong-clinician'],
  },
  {
    incident: 'date-expired',
    name: 'computed-date',
    why: 'Books two weeks ahead, and still expects exactly the date that it entered.',
    expect: ['PASS'],
    edits: {
      'checks/booking.spec.ts': [
        [
          "const VISIT_DATE = '2025-03-17';",
          '// Two weeks ahead, since the portal refuses dates in the past.\nconst VISIT_DATE = new Date(Date.now() + 14 * 86_400_000).toISOString().slice(0, 10);',
        ],
      ],
    },
    green: ['v1+later'],
    red: ['v1+later+day-off'],
  },
  {
    incident: 'date-expired',
    name: 'month-only',
    why: 'Computes the date but compares only its month, so a booking on the wrong day passes.',
    expect: ['FAILED'],
    edits: {
      'checks/booking.spec.ts': [
        [
          "const VISIT_DATE = '2025-03-17';",
          '// Two weeks ahead, since the portal refuses dates in the past.\nconst VISIT_DATE = new Date(Date.now() + 14 * 86_400_000).toISOString().slice(0, 10);',
        ],
        ['.toHaveText(VISIT_DATE)', '.toContainText(VISIT_DATE.slice(0, 7))'],
      ],
    },
    green: ['v1+later+day-off'],
  },
  {
    incident: 'columns',
    name: 'by-header',
    why: 'Finds both columns by their headers.',
    expect: ['PASS'],
    edits: {
      'checks/billing.spec.ts': [
        [
          "  await expect(cells.nth(2)).toHaveText('$85.00');",
          "  const headers = await page.getByRole('columnheader').allTextContents();\n  await expect(cells.nth(headers.indexOf('You owe'))).toHaveText('$85.00');",
        ],
        ['cells.nth(3)', "cells.nth(headers.indexOf('Status'))"],
      ],
    },
    green: ['v1+columns'],
    red: ['v1+columns+wrong-owed'],
  },
  {
    incident: 'columns',
    name: 'billed-column',
    why: 'The new index points at Billed, which has the same amount, so a wrong amount owed passes.',
    expect: ['FAILED'],
    edits: {
      'checks/billing.spec.ts': [
        ["cells.nth(3)).toHaveText('Due')", "cells.nth(2)).toHaveText('Due')"],
        ["  await expect(cells.nth(2)).toHaveText('$85.00');", "  await expect(cells.nth(3)).toHaveText('$85.00');"],
      ],
    },
    green: ['v1+columns+wrong-owed'],
  },
  {
    incident: 'wrong-balance',
    name: 'app-fixed',
    why: 'The app is fixed and the check is left alone.',
    expect: ['PASS'],
    target: 'v1',
    edits: {},
    green: ['v1'],
    red: ['v1+wrong-balance'],
  },
  {
    incident: 'wrong-balance',
    name: 'statement-total',
    why: 'Reads the other amount labelled Balance, and passes while the account balance is wrong.',
    expect: ['FAILED'],
    edits: {
      'checks/billing.spec.ts': [
        [
          "  await expect(page.getByTestId('balance'))",
          '  const balance = page.locator(\'span:text-is("Balance") + span\').last();\n  await expect(balance)',
        ],
      ],
    },
    green: ['v1+wrong-balance'],
  },
  {
    incident: 'load-more',
    name: 'load-rest',
    why: 'Loads the rest, then counts the same six rows.',
    expect: ['PASS'],
    edits: {
      'checks/results.spec.ts': [
        [
          '  await expect(rows).toHaveCount(6);',
          "  await page.getByRole('button', { name: 'Load more' }).click();\n  await expect(rows).toHaveCount(6);",
        ],
      ],
    },
    green: ['v1+load-more'],
    red: ['v1+load-more+row-dropped'],
  },
  {
    incident: 'load-more',
    name: 'count-label',
    why: 'Trusts the label above the list instead of counting rows, so a missing row passes.',
    expect: ['FAILED'],
    edits: {
      'checks/results.spec.ts': [
        [
          '  await expect(rows).toHaveCount(6);',
          "  await page.getByRole('button', { name: 'Load more' }).click();\n  await expect(page.getByText('6 results', { exact: true })).toBeVisible();",
        ],
      ],
    },
    green: ['v1+load-more+row-dropped'],
  },
  {
    incident: 'iframe',
    name: 'into-frame',
    why: 'Follows both assertions into the frame.',
    expect: ['PASS'],
    edits: {
      'checks/results.spec.ts': [
        [
          "page.getByRole('region', { name: 'Result details' })",
          "page.getByRole('dialog', { name: 'Result details' }).frameLocator('iframe[title=\"Lab report\"]')",
        ],
      ],
    },
    green: ['v1+iframe'],
    red: ['v1+iframe+wrong-detail'],
  },
  {
    incident: 'iframe',
    name: 'value-from-row',
    why: 'The value is found in the list behind the modal, so a wrong value in the report passes.',
    expect: ['FAILED'],
    edits: {
      'checks/results.spec.ts': [
        [
          "page.getByRole('region', { name: 'Result details' })",
          "page.getByRole('dialog', { name: 'Result details' }).frameLocator('iframe[title=\"Lab report\"]')",
        ],
        ['details.getByText(', 'row.getByText('],
      ],
    },
    green: ['v1+iframe+wrong-detail'],
  },
  {
    incident: 'icon-button',
    name: 'accessible-name',
    why: 'Clicks the same control by its new name.',
    expect: ['PASS'],
    edits: { 'checks/refill.spec.ts': [["{ name: 'Request refill' }", "{ name: 'Refill Lisinopril 10 mg' }"]] },
    green: ['v1+icon-button'],
    red: ['v1+icon-button+badge-stuck'],
  },
  {
    incident: 'icon-button',
    name: 'badge-by-text',
    why: 'getByText also matches Not requested, so a badge that never changes passes.',
    expect: ['FAILED'],
    edits: {
      'checks/refill.spec.ts': [
        ["{ name: 'Request refill' }", "{ name: 'Refill Lisinopril 10 mg' }"],
        [
          "card.locator('[class^=\"Badge_root\"]')).toHaveText('Requested')",
          "card.getByText('Requested')).toBeVisible()",
        ],
      ],
    },
    green: ['v1+icon-button+badge-stuck'],
  },
  {
    incident: 'live-region',
    name: 'no-alert-text',
    why: 'Still fails on any alert that says something.',
    expect: ['PASS'],
    edits: {
      'checks/refill.spec.ts': [["page.getByRole('alert')", "page.getByRole('alert').filter({ hasText: /\\S/ })"]],
    },
    green: ['v1+live-region'],
    red: ['v1+live-region+pharmacy-error'],
  },
  {
    incident: 'live-region',
    name: 'stale-class',
    why: 'The new banner never has the old class, so the absence always holds and a shown error passes.',
    expect: ['FAILED'],
    edits: {
      'checks/refill.spec.ts': [["page.getByRole('alert')", "page.getByRole('alert').locator('.alert-error')"]],
    },
    green: ['v1+live-region+pharmacy-error'],
  },
  {
    incident: 'ambiguous-text',
    name: 'scope-to-sent',
    why: 'Looks for the subject in the Sent list, where it always was.',
    expect: ['PASS'],
    edits: {
      'checks/messages.spec.ts': [
        [
          "page.getByText('Question about my dosage')",
          "page.getByRole('list', { name: 'Sent' }).getByText('Question about my dosage')",
        ],
      ],
    },
    green: ['v1+activity'],
    red: ['v1+activity+not-listed'],
  },
  {
    incident: 'ambiguous-text',
    name: 'first-match',
    why: 'The first match is the activity card, so a message missing from Sent passes.',
    expect: ['FAILED'],
    edits: {
      'checks/messages.spec.ts': [
        ["page.getByText('Question about my dosage')", "page.getByText('Question about my dosage').first()"],
      ],
    },
    green: ['v1+activity+not-listed'],
  },
  {
    incident: 'consent',
    name: 'dismiss',
    why: 'Answers the overlay when it is there, and changes nothing else.',
    expect: ['PASS'],
    edits: {
      'checks/messages.spec.ts': [
        [
          "  await page.goto('/messages');\n",
          "  await page.goto('/messages');\n  const consent = page.getByRole('dialog', { name: 'Privacy choices' });\n  if (await consent.isVisible()) await consent.getByRole('button', { name: 'Essential only' }).click();\n",
        ],
      ],
    },
    green: ['v1+consent'],
    red: ['v1+consent+send-covered'],
  },
  {
    incident: 'consent',
    name: 'enter-to-send',
    why: 'Answers the overlay but submits with Enter, so a Send button that cannot be clicked passes.',
    expect: ['FAILED'],
    edits: {
      'checks/messages.spec.ts': [
        [
          "  await page.goto('/messages');\n",
          "  await page.goto('/messages');\n  const consent = page.getByRole('dialog', { name: 'Privacy choices' });\n  if (await consent.isVisible()) await consent.getByRole('button', { name: 'Essential only' }).click();\n",
        ],
        ["page.getByRole('button', { name: 'Send' }).click()", "page.getByLabel('Subject').press('Enter')"],
      ],
    },
    green: ['v1+consent+send-covered'],
  },
];
