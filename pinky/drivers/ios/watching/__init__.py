"""What people and the recorder see of an iPhone, and how a person handles it."""
