import { expect } from '@playwright/test';
import { test, Workbench } from './workbench.ts';

const MARKUP = '<img src=x onerror=alert(1)><script>alert(2)</script>';

test('the page runs no inline script and makes no code from text', async ({ page }) => {
  await page.goto('./');
  await expect(new Workbench(page).editor).toBeVisible();
  const blocked = await page.evaluate(
    () =>
      new Promise((resolve) => {
        const seen: string[] = [];
        addEventListener(
          'securitypolicyviolation',
          ({ blockedURI }) => seen.push(blockedURI) === 2 && resolve(seen),
        );
        document.head.append(Object.assign(document.createElement('script'), { text: 'document.title = 1' }));
        // oxlint-disable-next-line typescript/no-implied-eval
        setTimeout('document.title = 2');
      }),
  );
  expect(blocked).toEqual(['inline', 'eval']);
});

test('every view shows names and values as text, and asks no other origin', async ({
  workbench,
  page,
  baseURL,
}) => {
  const requested: string[] = [];
  page.context().on('request', (request) => requested.push(request.url()));
  await page.reload();
  const expectNoMarkup = () => expect(page.locator('body :is(img[src=x], script)')).toHaveCount(0);

  await workbench.attempt('select `<img src=x>`');
  await expect(workbench.output).toContainText('<img src=x>');
  await workbench.execute(`create table \`__proto__\` (\`constructor\` string comment '${MARKUP}', \`<img src=x>\` int)
      comment '${MARKUP}' partitioned by (\`tostring\` string) tblproperties ('__proto__' = '${MARKUP}');
    insert into \`__proto__\` partition (\`tostring\` = '__proto__') values ('${MARKUP}', 1);
    set hivevar:__proto__=${MARKUP};
    select * from \`__proto__\``);
  await workbench.expectFirstRows([[MARKUP, 1, '__proto__']]);
  for (const tab of await page.getByRole('tab', { name: /^[A-Z ]+$/ }).all()) {
    await tab.click();
    await expect(page.getByRole('progressbar')).toHaveCount(0);
    await expectNoMarkup();
  }

  await page.goto('./#/files/tmp');
  await workbench.upload('<img src=x>.html', MARKUP);
  await workbench.file('<img src=x>.html').click();
  await expect(page.getByText('onerror').filter({ visible: true }).first()).toBeVisible();
  await expectNoMarkup();

  await workbench.openView('Hive View 2.0');
  const views = await page
    .locator('nav a[href^="#/"]')
    .evaluateAll((links) => links.map((link) => link.getAttribute('href')));
  expect(views.length).toBeGreaterThan(5);
  for (const view of views) {
    await page.goto(`./${view}`);
    await expect(page.getByRole('progressbar')).toHaveCount(0);
    await expect(page.getByText('This view could not be shown')).toBeHidden();
    await expectNoMarkup();
  }
  expect(requested.filter((url) => /^(http|ws)/.test(url) && !url.startsWith(baseURL!))).toEqual([]);
});
