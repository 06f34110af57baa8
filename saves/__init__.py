"""What is kept on disk: campaign logs, bestiaries, exports and example fights."""
