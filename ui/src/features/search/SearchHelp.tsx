import { TextSearch } from "lucide-react";
import type { ReactNode } from "react";
import { Blank } from "@/components/Blank";
import { Page } from "@/components/Page";
import classes from "./Search.module.css";

const EXAMPLES = {
  "order 4471": "Text in a body, a property or an id",
  "id:7f3c…": "A message id",
  "corr:quote-17": "A correlation id",
  "region=EU": "A property",
  "$.items[0].sku=A1": "A field of a JSON or map body",
};

export function SearchHelp(): ReactNode {
  return (
    <Page>
      <Blank icon={TextSearch} title="Where did that message go?">
        <p>Search what is captured, and what waits in the queues of every node, dead letters included.</p>
        <dl className={classes.help}>
          {Object.entries(EXAMPLES).map(([example, meaning]) => (
            <div key={example}>
              <dt>
                <code>{example}</code>
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
        <p>Terms combine. Put a value with spaces in double quotes.</p>
      </Blank>
    </Page>
  );
}
