"""What the verbs do where no puzzle intervenes."""
