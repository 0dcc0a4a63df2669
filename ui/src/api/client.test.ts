import { expect, test, vi } from "vitest";
import { api } from "./client";
import { serverNow } from "./serverClock";

function answerWith(reply: () => Response): void {
  vi.stubGlobal("fetch", async () => reply());
}

test("a problem document is thrown whole", async () => {
  const problem = {
    code: "conflict",
    detail: "Taken.",
    advice: "Rename it.",
    fix: { file: "f", snippet: "s" },
  };
  answerWith(() => Response.json(problem, { status: 409 }));
  await expect(api.GET("/api/v1/clusters")).rejects.toMatchObject({
    status: 409,
    code: "conflict",
    explanation: problem,
  });
});

test("a proxy's error page is thrown by its status", async () => {
  answerWith(() => new Response("<html>", { status: 502 }));
  await expect(api.GET("/api/v1/clusters")).rejects.toThrow("HTTP 502");
});

test("a change that gets no answer is not reported as not done", async () => {
  vi.stubGlobal("fetch", () => Promise.reject(new TypeError("Failed to fetch")));
  await expect(api.POST("/api/v1/auth/logout")).rejects.toMatchObject({
    explanation: { advice: expect.stringContaining("may or may not") },
  });
});

test("ages follow the server's clock when this device's is wrong", async () => {
  const anHourAhead = new Date(Date.now() + 3_600_000);
  answerWith(() => Response.json({}, { headers: { date: anHourAhead.toUTCString() } }));
  await api.GET("/api/v1/clusters");
  expect(Math.abs(serverNow() - anHourAhead.getTime())).toBeLessThan(5000);
});
