
# Prints the switching, internal and clock energy of a cycle in J, and the leakage in W.
# activity.tcl has each net's toggles a cycle and the share of cycles in which it is high. It also
# has the supply in volts, and the factor by which the library's own voltage unit scales its tables.
source activity.tcl

proc activity_at {pin} {
  set net [$pin net]
  if {$net ne "NULL"} {
    set name [get_full_name $net]
    foreach key [list $name [string map {{[0]} {}} $name]] {
      if {[dict exists $::activity $key]} { return [dict get $::activity $key] }
    }
  }
  return {0 0.5}
}

proc add_to {name key value} {
  upvar $name sums
  dict set sums $key [expr {[dict exists $sums $key] ? [dict get $sums $key] + $value : $value}]
}

proc output_of {command} {
  sta::redirect_string_begin
  uplevel $command
  return [sta::redirect_string_end]
}

# Internal, switching and leakage power, in W.
proc total_power {} {
  regexp -line {^Total +(\S+) +(\S+) +(\S+)} [output_of {report_power -digits 6}] -> internal switching leakage
  return [list $internal $switching $leakage]
}

proc annotated_power {} {
  foreach is_idle {1 0} {
    foreach pin [concat [all_inputs -no_clocks] [get_pins *]] {
      if {[sta::object_type $pin] eq "Port"} { set pin [sta::get_port_pin $pin] }
      if {[dict exists $::is_clock_pin $pin]} continue
      lassign [activity_at $pin] toggles duty
      set_power_activity -pins $pin -activity [expr {$is_idle ? 0 : $toggles}] -duty $duty
    }
    lassign [total_power] internal switching leakage
    if {$is_idle} { set clock $internal }
  }
  return [list $switching [expr {$internal - $clock}] $clock $leakage]
}

# The OpenSTA of Debian and Ubuntu, 2.0.17, replaces the activity that a pin is given by an estimate
# of its own. It also charges each toggle for a rise and a fall, and for every input that might have
# caused it. Its table look-ups are right, though, so these are taken from its trace for one toggle
# a cycle, and weighted as later versions weight them.
proc reweighted_power {} {
  set_power_activity -global -activity 1 -duty 0.5
  lassign [total_power] ignored ignored leakage
  lassign {0 0 0} switching internal clock
  sta::set_debug power 2
  foreach cell [get_cells *] {
    dict for {key power} [power_by_pin $cell] {
      lassign $key port part
      set pin [$cell find_pin $port]
      if {[dict exists $::is_clock_pin $pin]} {
        set clock [expr {$clock + $power}]
      } elseif {$part eq "switching"} {
        set switching [expr {$switching + $power * [lindex [activity_at $pin] 0]}]
      } else {
        set internal [expr {$internal + $power * [lindex [activity_at $pin] 0]}]
      }
    }
  }
  sta::set_debug power 0
  return [list $switching $internal $clock $leakage]
}

# By pin, and by "switching" or the supply of its tables. The trace's lines are
#   power: switching CELL/PIN ... POWER
#   power: FROM -> PIN [WHEN] ACTIVITY WEIGHT ENERGY POWER SUPPLY
proc power_by_pin {cell} {
  set trace [output_of {sta::instance_power $cell [sta::cmd_corner]}]
  lassign {} powers caused weights
  foreach line [split [string map {"no pg_pin" none} $trace] \n] {
    if {[string match "power: switching *" $line]} {
      dict set powers [list [file tail [lindex $line 2]] switching] [lindex $line end]
    } elseif {[string match "* -> *" $line]} {
      set key [list [lindex $line 3] [lindex $line end]]
      set power [expr {[lindex $line end-1] / 2}]
      set weight [lindex $line end-3]
      if {[lindex $line 1] eq [lindex $line 3]} {
        # An input's own tables add up, each for the share of the time that its WHEN holds.
        add_to powers $key [expr {[llength $line] > 9 ? $power : $power / $weight}]
      } else {
        add_to caused $key $power
        add_to weights $key $weight
      }
    }
  }
  dict for {key weight} $weights {
    if {$weight > 0} { add_to powers $key [expr {[dict get $caused $key] / $weight}] }
  }
  return $powers
}

# OpenSTA leaves the charging of a net to its driver, and the clock's lies outside the design.
proc clock_pin_energy {} {
  set picofarads 0
  foreach pin [dict keys $::is_clock_pin] {
    set picofarads [expr {$picofarads + [get_property [$pin liberty_port] capacitance]}]
  }
  return [expr {$picofarads * 1e-12 * $::volts * $::volts}]
}

proc report_energy {} {
  set ::is_clock_pin {}
  foreach pin [all_registers -clock_pins] { dict set ::is_clock_pin $pin 1 }
  # This finds the arrivals, by which OpenSTA knows each cell's clock.
  worst_slack -max
  set is_old [expr {[package vcompare [sta::version] 2.1] < 0}]
  lassign [expr {$is_old ? [reweighted_power] : [annotated_power]}] switching internal clock leakage
  set seconds [expr {[get_property [get_clocks clock] period] * 1e-9}]
  set internal [expr {$internal * $seconds * $::table_scale}]
  set clock [expr {$clock * $seconds * $::table_scale + [clock_pin_energy]}]
  puts "axfp: [expr {$switching * $seconds}] $internal $clock $leakage"
}

report_energy
