import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { capsOf } from "../app/shortcuts";

export interface ButtonProps extends ComponentProps<"button"> {
  look?: "plain" | "primary" | "quiet" | "danger";
  icon?: LucideIcon;
  /** Its name and tooltip. A button with no text needs one. */
  label?: string;
  chord?: string;
  /** For a button that stays down. */
  pressed?: boolean;
}

export function Button({
  look,
  icon: Icon,
  label,
  chord,
  pressed,
  className = "",
  children,
  ...rest
}: ButtonProps): ReactNode {
  const classes = `button ${look ?? (children ? "plain" : "quiet")} ${children ? "" : "square"} ${className}`;
  const title = label && chord ? `${label} (${capsOf(chord).join(" ")})` : label;
  return (
    <button
      type="button"
      className={classes}
      aria-label={label}
      title={title}
      aria-pressed={pressed}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
