"""Assessments: every finalist plays the same secret deals and seats against fixed opponents."""
