"""Hearing one command, and deciding it. Nothing here touches the file."""
