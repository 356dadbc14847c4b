"""One package for each platform. Each finds its phones and drives them."""
