import { render } from "@testing-library/react";
import { expect, test } from "vitest";
import { Answered } from "./Answered";

test.each([
  [1, "1 of 2 nodes answered just now"],
  [0, "No node answered"],
])("with %i answers, a read says “%s”", (count, text) => {
  const { container } = render(<Answered count={count} of={2} noun="node" time={new Date().toISOString()} />);
  expect(container.textContent).toBe(text);
});
