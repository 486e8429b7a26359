# How the last item of a list is joined to the others.

and = { $others } and { $last }
or = { $others } or { $last }
plain = { $others }, { $last }
