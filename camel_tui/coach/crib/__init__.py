"""The crib: one page of maxims that a person can follow at a table, by counting alone.

`counting` is what they count, `maxims` what they then do, and `page` how that is printed. None
loads the engine, so the bot knows no odds. `lab.crib_fit` finds the two numbers in the maxims.
"""
