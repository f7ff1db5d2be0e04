import { expect, test } from "vitest";
import { namespaceCure } from "./namespace-cure.js";

test.each([
  ["/proc/sys/user/max_user_namespaces", "0", "max_user_namespaces=15000"],
  ["/proc/sys/kernel/unprivileged_userns_clone", "0", "unprivileged_userns_clone=1"],
  ["/proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1", "AppArmor profile"],
  ["/.dockerenv", "", "seccomp=unconfined"],
])("%s holding %j has a cure of its own", (file, value, cure) => {
  expect(namespaceCure((path) => (path === file ? value : undefined))).toContain(cure);
  expect(namespaceCure(() => undefined)).not.toContain(cure);
});
