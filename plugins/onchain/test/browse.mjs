// Opens each URL in headless Chromium, and prints what happened there as JSON.
// With SCREENSHOTS set to a folder, it also saves each page wide and narrow, light and dark.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

const browser = await chromium.launch({ executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim() });
const visits = [];
for (const url of process.argv.slice(2)) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 900 } });
  const requests = [];
  const errors = [];
  page.on("request", (request) => requests.push(request));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.addInitScript(() =>
    new MutationObserver(() => {
      if (document.querySelector("footer, [role=alert]")) requestAnimationFrame(() => setTimeout(() => (window.shownAt ??= performance.now())));
    }).observe(document, { childList: true, subtree: true }),
  );
  await page.goto(url);
  while (!(await page.evaluate(() => window.shownAt))) await page.waitForTimeout(50);
  const visit = await page.evaluate(() => ({
    milliseconds: window.shownAt,
    text: document.querySelector("main").textContent,
    tags: [...new Set([...document.querySelectorAll("main *")].map((element) => element.localName))],
    links: [...document.links].map((link) => link.href),
    ran: "ran" in window,
  }));
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  visit.openedByKeyboard = await page.evaluate(() => document.activeElement.parentElement.open === true);
  for (const [size, width] of [["wide", 1100], ["narrow", 375]]) {
    await page.setViewportSize({ width, height: 740 });
    visit.overflows ||= await page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
    for (const colorScheme of process.env.SCREENSHOTS ? ["light", "dark"] : []) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${visits.length}-${size}-${colorScheme}.png`, fullPage: true });
    }
  }
  visit.requests = await Promise.all(requests.map(async (r) => `${r.url()} ${JSON.stringify(await r.allHeaders())} ${r.postData() ?? ""}`));
  visits.push({ ...visit, errors });
  await page.close();
}
await browser.close();
process.stdout.write(JSON.stringify(visits));
