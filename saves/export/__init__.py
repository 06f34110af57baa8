"""A campaign as a story, in Markdown, HTML or CSV."""
