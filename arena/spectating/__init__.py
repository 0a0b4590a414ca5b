"""One answer for all who watch a competition, however many they are."""
