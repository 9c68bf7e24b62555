// Reasons why a rule does not apply under a host.
import type { Traits } from "../profiles/traits";

export function withoutStreaming(host: Traits): string | false {
  return !host.partials && "This host sends no partials.";
}

export function withoutTeardown(host: Traits): string | false {
  return !host.teardown && "This host removes a View without sending ui/resource-teardown.";
}

export function withFixedHeight(host: Traits): string | false {
  return host.container.height !== undefined && "This host's container has a fixed height.";
}

export function withoutInsets(host: Traits): string | false {
  return (
    Object.values(host.safeAreaInsets).every((inset) => inset === 0) &&
    "This host has no safe-area insets. Choose the host phone."
  );
}

export function withoutContextChanges(host: Traits): string | false {
  return host.contextChanges === "none" && "This host sends no context changes.";
}

export function withoutDirectory(host: Traits): string | false {
  return (
    host.directory === "none" && "This host has no directory of apps. Choose the host chatgpt or claude."
  );
}
