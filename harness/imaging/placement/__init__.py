"""Whether a picture lies where its policy puts it."""
