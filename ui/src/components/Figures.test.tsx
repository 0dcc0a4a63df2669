import { MantineProvider } from "@mantine/core";
import { render } from "@testing-library/react";
import type { ReactNode } from "react";
import { expect, test } from "vitest";
import { Depth, Rate } from "./Figures";

function textOf(content: ReactNode): string | null | undefined {
  return render(<p>{content}</p>, { wrapper: MantineProvider }).container.querySelector("p")?.textContent;
}

test("a total says how much of it is stale", () => {
  expect(textOf(<Depth total={60} staleCount={0} stale={false} />)).toBe("60");
  expect(textOf(<Depth total={60} staleCount={30} stale scale={60} />)).toBe("60, of which 30 stale");
  expect(textOf(<Depth total={60} staleCount={60} stale />)).toBe("60, all stale");
});

test("a total with no stale messages is still marked when a node's part is old or missing", () => {
  expect(textOf(<Depth total={0} staleCount={0} stale partial />)).toBe("0 (stale)");
  expect(textOf(<Depth total={7} staleCount={0} stale />)).toBe("7 (stale)");
  expect(textOf(<Depth total={0} staleCount={0} stale={false} partial />)).toBe("0 (partial)");
});

test("unknown and stale are said in words", () => {
  expect(textOf(<Depth total={null} staleCount={0} stale />)).toBe("unknown");
  expect(textOf(<Rate value={2} stale />)).toBe("2.0 (stale)");
});
