"""The table service, which every face calls. It knows no click, HTTP or ANSI."""
