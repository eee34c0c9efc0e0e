// The process that the extension starts, on the editor's own Node.
import { supplyWasm } from "@agent-card-lint/core";
import { shippedWasm } from "@agent-card-lint/core/node";
import { serve } from "@agent-card-lint/language-server";

supplyWasm(shippedWasm);
serve();
