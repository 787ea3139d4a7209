
# Prints the path that limits the clock, and then the shortest period in ns with that path's ends.
proc report_shortest_period {} {
  report_checks -path_delay max -digits 3
  set period [get_property [get_clocks clock] period]
  set worst {}
  foreach end [find_timing_paths -path_delay max] {
    if {$worst eq {} || [get_property $end slack] < [get_property $worst slack]} { set worst $end }
  }
  if {$worst eq {}} {
    puts "axfp: 0 - -"
    return
  }
  set ends [list [get_full_name [get_property $worst startpoint]] [get_full_name [[$worst vertex] pin]]]
  puts "axfp: [expr {$period - [worst_slack -max]}] [join $ends]"
}

report_shortest_period
