"""Is one agent better than another?"""
