"""Pure rules from facts to findings, shared by logs and live runs."""
