"""Where a bot stands before the finals: practice runs of assessments, and house bots as steps."""
