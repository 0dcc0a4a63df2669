import type { ReactNode } from "react";
import type { TypedValue } from "./body/formats";
import classes from "./Viewer.module.css";

/** Properties, or the entries of a map or stream. */
export function TypedValues({ label, values }: { label: string; values: TypedValue[] }): ReactNode {
  return (
    <table className={classes.values} aria-label={label}>
      <tbody>
        {values.map(({ name, type, value }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{value === "" ? <i>empty</i> : typeof value === "string" ? value : JSON.stringify(value)}</td>
            <td>{type}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
