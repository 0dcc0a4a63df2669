import { expect, test } from "vitest";
import { describeAccess, describeGrants } from "./grants";

test("a grant names its place", () => {
  const grants = [
    { role: "viewer", environment: null, clusterId: null },
    { role: "operator", environment: "staging" },
    { role: "admin", clusterId: "1" },
    { role: "admin", clusterId: "51e8f4d6-62bc" },
  ];
  expect(describeGrants(grants, [{ id: "1", name: "shop" }])).toBe(
    "viewer everywhere, operator in staging, admin on shop, admin on cluster 51e8f4d6",
  );
});

test("a user's access includes their groups', and is not called none while those are unknown", () => {
  const user = { grants: [], groups: ["sre"] };
  const groups = ["sre", "other"].map((name) => ({ name, grants: [{ role: "viewer" }] }));
  expect(describeAccess(user, groups)).toBe("viewer everywhere (from sre)");
  expect(describeAccess(user, [])).toBe("No access");
  expect(describeAccess(user, undefined)).toBe("what their groups give");
});
