/** The timeout for an assertion that waits for a whole check. */
export const CHECK = { timeout: 90_000 };

export const goal = (page) => page.getByRole("region", { name: "Goal" });
export const standing = (page) => goal(page).getByRole("status");
export const markOf = (page, rule) =>
  goal(page).getByRole("listitem").filter({ hasText: rule }).getByRole("img");
export const editor = (page, file = "view.html") => page.getByRole("textbox", { name: file, exact: true });
export const textLink = (page, name) =>
  page.getByRole("article", { name: "Lesson" }).getByRole("link", { name, exact: true });

export const openLesson = (page, site, slug) => page.goto(`${site}tutorial.html#${slug}`);
