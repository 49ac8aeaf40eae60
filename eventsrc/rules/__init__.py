"""The rules, a module for each topic. docs/architecture.md has the order of the folders."""
