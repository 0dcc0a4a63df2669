import { Button, Group, Stack } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { API_ROOT } from "@/api/client";
import type { IssuedToken } from "@/api/schema.gen";
import { DialogActions } from "@/components/DialogActions";
import { Segments } from "@/components/Segments";
import { Snippet } from "@/components/Snippet";

/** The token itself is left out, so that it stays out of a shell's history and of shared files. */
const USES = {
  "Command line": {
    where: "In a shell, with the token in BROKERDECK_TOKEN",
    text: `export BROKERDECK_URL=${location.origin}\nbrokerdeck clusters`,
  },
  MCP: {
    where: "In an agent's configuration, with TOKEN replaced",
    text: `{"mcpServers": {"brokerdeck": {
  "type": "http",
  "url": "${location.origin}/mcp",
  "headers": {"Authorization": "Bearer TOKEN"}
}}}`,
  },
  curl: {
    where: "In a shell, with the token in BROKERDECK_TOKEN",
    text: `curl -H "Authorization: Bearer $BROKERDECK_TOKEN" \\\n  ${location.origin}${API_ROOT}/auth/me`,
  },
};

type Use = keyof typeof USES;

export function ShownOnce({ issued, onClose }: { issued: IssuedToken; onClose(): void }): ReactNode {
  const [use, setUse] = useState<Use>("Command line");
  const options = (Object.keys(USES) as Use[]).map((name) => [name, name] as const);
  return (
    <Stack gap="xs">
      <p role="status">Copy the token now. Brokerdeck keeps only a hash, and cannot show it again.</p>
      <Snippet label={issued.name} text={issued.token} />
      <Group mt={6}>
        <Segments label="How to use it" options={options} value={use} onChange={setUse} />
      </Group>
      <Snippet label={USES[use].where} text={USES[use].text} />
      <DialogActions>
        <Button variant="filled" onClick={onClose} autoFocus>
          Done
        </Button>
      </DialogActions>
    </Stack>
  );
}
