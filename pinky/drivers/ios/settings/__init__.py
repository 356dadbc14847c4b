"""What a task may change on an iPhone, and how it is put back."""
