"""Values as data: the shapes of an author's types, and how they are encoded, decoded and copied."""
