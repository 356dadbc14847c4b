"""The record of every task: its steps, approvals and screenshots."""
