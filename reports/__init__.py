"""Results become tidy tables, then charts, then one document, written as PDF or HTML."""
