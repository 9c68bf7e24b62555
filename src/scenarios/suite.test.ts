import { expect, test } from "vitest";
import { PROFILES } from "../profiles/built-in";
import { traitsOf } from "../profiles/profile";
import { settingOf } from "../profiles/setting";
import { SPEC_TRAITS } from "../profiles/traits";
import { buildSuite, preparePartials } from "./suite";

const partials = await preparePartials({
  name: "t",
  deltas: [],
  complete: true,
  arguments: { a: "A", b: 1 },
});
const view = { html: "", meta: {} };

test.each(PROFILES)("each scenario has the setting of $id, but for what it is about", (profile) => {
  const host = traitsOf(profile);
  const own = settingOf(host, view);
  const { unbounded, moves, fixed, dark, switched, cancelled, showing, ...rest } = buildSuite(
    partials,
    view,
    host,
  );
  const usual = [...Object.values(rest), ...Object.values(cancelled), showing("other", {})];
  for (const { setting } of usual.filter((each) => typeof each === "object")) expect(setting).toEqual(own);

  const { width } = own.container;
  expect(unbounded.setting).toEqual({ ...own, container: { width } });
  expect(fixed.setting).toEqual({ ...own, container: { width, height: 240 } });
  expect(moves.setting).toEqual({ ...own, container: { ...own.container, width: 360 } });
  for (const { setting } of [dark, switched]) {
    expect({ ...setting, context: own.context }).toEqual(own);
    expect(setting.context.styles).toEqual(own.context.styles);
    expect(setting.context.safeAreaInsets.top).toBe(host.safeAreaInsets.top || 8);
  }
});

test.each([
  [undefined, "inline"],
  [["fullscreen"], "fullscreen"],
])(
  "a View that prefers fullscreen, with the modes %j, has its size checked %s",
  (availableDisplayModes, mode) => {
    const meta = { preferredDisplayMode: "fullscreen", availableDisplayModes };
    const { plain, dark, unbounded, moves, fixed, inline } = buildSuite(
      partials,
      { html: "", meta },
      SPEC_TRAITS,
    );
    const modesOf = (scenarios) => [...new Set(scenarios.map(({ setting }) => setting.context.displayMode))];
    expect(modesOf([plain, dark])).toEqual(["fullscreen"]);
    expect(modesOf([unbounded, moves, fixed, inline(plain)])).toEqual([mode]);
  },
);
