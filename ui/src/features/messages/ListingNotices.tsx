import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { refreshMessages } from "@/api/messages";
import type { NodeMessages } from "@/api/schema.gen";
import { Disclosure } from "@/components/Disclosure";
import { Remedy } from "@/components/Failure";
import { Notice } from "@/components/Notice";

const names = (nodes: NodeMessages[]): string =>
  new Intl.ListFormat("en").format(nodes.map(({ nodeName }) => nodeName));

/** One notice for all the nodes that fell back for the same reason. */
function Fallbacks({ nodes }: { nodes: NodeMessages[] }): ReactNode {
  const causes = new Map(
    nodes.flatMap(({ fallback }) => (fallback ? [[fallback.detail, fallback] as const] : [])),
  );
  return [...causes.values()].map(({ detail, advice, fix }) => (
    <Notice
      key={detail}
      tone="info"
      title={`Bodies from ${names(nodes.filter(({ fallback }) => fallback?.detail === detail))} are previews, read over Jolokia`}
    >
      <p>
        {detail} {advice}
      </p>
      {fix && (
        <Disclosure title="Make the previews longer">
          <Remedy fault={{ fix }} />
        </Disclosure>
      )}
    </Notice>
  ));
}

/** Whatever makes the rows less than the whole truth. */
export function ListingNotices({ nodes }: { nodes: NodeMessages[] }): ReactNode {
  const shifted = nodes.filter((node) => node.shifted);
  return (
    <>
      {nodes.map(
        ({ node, nodeName, fault }) =>
          fault && (
            <Notice
              key={node}
              tone="warning"
              title={`The messages on ${nodeName} are missing from this list`}
            >
              <p>{fault.detail}</p>
              <Remedy fault={fault} />
            </Notice>
          ),
      )}
      {shifted.length > 0 && (
        <Notice
          tone="warning"
          title={`The queue changed on ${names(shifted)} between pages, so some messages may be missed`}
          action={<Button onClick={refreshMessages}>Read again</Button>}
        />
      )}
      <Fallbacks nodes={nodes} />
    </>
  );
}
