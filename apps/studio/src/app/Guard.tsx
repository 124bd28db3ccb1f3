import { CircleAlertIcon } from "lucide-react";
import { Component, type ReactNode } from "react";
import { diagnosticOf } from "../core/diagnostic";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";

interface State {
  cause: string | null;
}

/** Keeps a fault in one panel from taking the rest of the page with it. */
export class Guard extends Component<{ children: ReactNode }, State> {
  override state: State = { cause: null };

  static getDerivedStateFromError(error: unknown): State {
    return { cause: diagnosticOf(error).cause };
  }

  override render(): ReactNode {
    if (this.state.cause === null) return this.props.children;
    return (
      <Empty icon={CircleAlertIcon} title="This panel has stopped">
        {this.state.cause}
        <Button onClick={() => this.setState({ cause: null })}>Try again</Button>
      </Empty>
    );
  }
}
