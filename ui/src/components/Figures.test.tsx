import { MantineProvider } from "@mantine/core";
import { render } from "@testing-library/react";
import type { ReactNode } from "react";
import { expect, test } from "vitest";
import { Depth, Rate } from "./Figures";

function textOf(content: ReactNode): string | null | undefined {
  return render(<p>{content}</p>, { wrapper: MantineProvider }).container.querySelector("p")?.textContent;
}

test("a total says how much of it is stale", () => {
  expect(textOf(<Depth total={60} stale={0} />)).toBe("60");
  expect(textOf(<Depth total={60} stale={30} scale={60} />)).toBe("60, of which 30 stale");
  expect(textOf(<Depth total={60} stale={60} />)).toBe("60, all stale");
});

test("unknown and stale are said in words", () => {
  expect(textOf(<Depth total={null} stale={0} />)).toBe("unknown");
  expect(textOf(<Rate value={2} stale />)).toBe("2.0 (stale)");
});
