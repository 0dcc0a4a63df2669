import { expect, test } from "vitest";
import { changedFields, draftOf } from "./connectionDraft";

const saved = { ...draftOf(), username: "ops", origin: "http://console", clientCertificate: "PEM" };

test("an untouched form changes nothing, so blank secrets are kept", () => {
  expect(changedFields(saved, saved)).toEqual({});
});

test("a password is sent exactly as typed", () => {
  expect(changedFields({ ...saved, password: " x " }, saved)).toEqual({ password: " x " });
});

test("clearing a field sends it empty, along with the secret that belongs to it", () => {
  expect(changedFields(draftOf(), saved)).toEqual({
    username: "",
    password: "",
    origin: "",
    tls: { clientCertificate: "", clientKey: "" },
  });
});
