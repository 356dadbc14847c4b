"""Reaches a person who is away, by Web Push and a webhook. See docs/running/notifications.md."""
