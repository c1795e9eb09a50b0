# Written by `cargo xtask kernels`.
lw $5, 0($4)
lw $2, 4($4)
move $3, $0
addu $11, $5, $7
lui $6, 7
move $7, $5
ori $10, $6, 65528
142:
lw $8, 0($11)
nop
subu $6, $8, $2
and $8, $8, $10
bltz $6, 222f
addu $9, $5, $8
232:
move $7, $11
bne $9, $5, 142b
move $11, $9
162:
move $2, $3
jr $31
addiu $29, $29, 0
222:
addu $8, $4, $3
addiu $3, $3, 4
xori $6, $3, 128
subu $7, $7, $5
beq $6, $0, 162b
sw $7, 36($8)
b 232b
nop
