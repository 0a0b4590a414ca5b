"""The pages about an account. Signing up and in is left to django-allauth."""
