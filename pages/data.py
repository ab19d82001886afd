"""Data: was my file read correctly, and what goes into the analysis?"""
